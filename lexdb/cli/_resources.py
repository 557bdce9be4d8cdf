"""Showing loaded resources."""

from collections.abc import Iterable

import click

from lexdb.services.resources.catalogue import Resource


def print_resources(resources: Iterable[Resource]) -> None:
    for resource in resources:
        click.echo(f"{resource.title} [{resource.selector}, {resource.language}]")
        click.echo("  " + "; ".join(f"{count:,} {what}" for what, count in resource.counts.items()))
        click.echo(f"  Licence: {resource.licence}")
        if resource.credit:
            click.echo(f"  Credit: {resource.credit}")
