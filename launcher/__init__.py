"""Card shooters: enrolment, health, reports and bookings. Private."""
