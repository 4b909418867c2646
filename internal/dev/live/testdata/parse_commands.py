"""Gives each line of its input to the parser of the openstack client, runs none, and prints those that it refuses."""

import argparse
import logging
import shlex
import sys
from typing import NoReturn

from openstackclient.shell import OpenStackShell


def refuse(_: argparse.ArgumentParser, message: str) -> NoReturn:
    raise ValueError(message)


argparse.ArgumentParser.error = refuse  # type: ignore[method-assign, assignment]
logging.disable()
shell = OpenStackShell()
shell.options, _ = shell.parser.parse_known_args([])
# With no cloud, each service has its default API version.
shell.cloud = argparse.Namespace(config={key.removeprefix("os_"): value for key, value in vars(shell.options).items() if value})
shell._load_plugins()
shell._load_commands()

for line in sys.stdin:
    try:
        _, words = shell.parser.parse_known_args(shlex.split(line)[1:])
        factory, name, arguments = shell.command_manager.find_command(words)
        # With no application, a command builds its parser without asking a cloud which services it has.
        parser = factory(None, None).get_parser(name)
        parser.allow_abbrev = False
        parser.parse_args(arguments)
    except ValueError as error:
        print(f"{line.strip()}: {str(error)[:150]}")
