import click

from hitfire.cli.server import address_options, browser_option, open_port


@click.command("serve")
@address_options
@browser_option
def command(host: str, port: int, url: str | None, browser: bool) -> None:
    """Run the whole service: the web server, two workers and the sweeper."""
    listener = open_port(host, port, url)
    from hitfire.service.web import run_service

    run_service(listener, browser=browser)
