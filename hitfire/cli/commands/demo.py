import click

from hitfire.cli.server import address_options, browser_option, open_port


@click.command("demo")
@address_options
@browser_option
def command(host: str, port: int, url: str | None, browser: bool) -> None:
    """Run the whole service, with a sample tournament under way."""
    listener = open_port(host, port, url)
    from hitfire.service.demo import begin_demo
    from hitfire.service.web import run_service

    run_service(listener, begin_demo, browser=browser)
