"""German writes 1.5 as 1,5, which a style or an SVG cannot read."""

from django.template.loader import render_to_string
from django.utils import translation

from hitfire.web.bots.ladder import Bar
from hitfire.web.plots import rating_plot


def in_german(template, **context):
    with translation.override("de"):
        return render_to_string(template, context)


def test_a_ladders_bar_keeps_its_decimal_points():
    html = in_german("bots/ladder_table.html", rows=[({}, Bar(12.5, 30.5))])
    assert "margin-left: 12.5%; width: 30.5%" in html


def test_a_rating_plot_keeps_its_decimal_points():
    plot = rating_plot({1: (1000, 50), 2: (1050, 50)})
    html = in_german("parts/rating_plot.html", plot=plot, matches=2, now=1050)
    assert "top: 33.3%" in html and 'y1="33.3" y2="33.3"' in html
