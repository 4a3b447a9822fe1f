"""The files that `hitfire bot new` copies, and what makes a program of the JavaScript one."""
