"""`climcheck user`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from climcheck.cli import console
from climcheck.cli.console import shown
from climcheck.cli.options import AsJson
from climcheck.progress import log

if TYPE_CHECKING:
    from climcheck.web.accounts import Accounts

app = typer.Typer(name="user", no_args_is_help=True, help="Manage the web app's accounts.")

Name = Annotated[str, typer.Argument(help="The user's name.")]


def _accounts() -> "Accounts":
    from climcheck.settings import load_settings
    from climcheck.web.accounts import Accounts
    from climcheck.web.schema import open_web_database

    return Accounts(open_web_database(load_settings().home))


def _password() -> str:
    """Never an option, which would show in the list of processes."""
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline(10_000).rstrip("\r\n")


@app.command()
def add(
    name: Name,
    admin: Annotated[bool, typer.Option("--admin", help="May change the library.")] = False,
) -> None:
    """Make an account. The password is asked for, or read from standard input."""
    from climcheck.web.accounts import valid_name

    user = _accounts().add(valid_name(name), _password(), admin=admin)
    console.out.print(f"Added {user.name}{', an admin' * user.admin}.")


@app.command("list")
def list_users(as_json: AsJson = False) -> None:
    """List the accounts, with their API tokens."""
    accounts = _accounts()
    users = accounts.users()
    if as_json:
        console.print_json(users)
        return
    for user in users:
        console.out.print(f"{user.name}{' (admin)' * user.admin}")
        for token in accounts.tokens(user.name):
            console.out.print(shown(f"  token {token.id}  {token.label}"))
    if not users:
        console.out.print("There are no accounts.")


@app.command()
def password(name: Name) -> None:
    """Set a new password, and sign the user out everywhere."""
    accounts = _accounts()
    accounts.set_password(accounts.get(name).name, _password())
    console.out.print("The password is changed.")


@app.command()
def admin(
    name: Name, revoke: Annotated[bool, typer.Option("--revoke", help="Take it away.")] = False
) -> None:
    """Let a user change the library."""
    _accounts().set_admin(name, not revoke)
    console.out.print(shown(f"{name} is {'not ' * revoke}an admin."))


@app.command()
def token(
    name: Name,
    label: Annotated[str, typer.Option(metavar="TEXT", help="What it is for.")] = "API",
) -> None:
    """Make an API token, and print it once."""
    made = _accounts().add_token(name, label)
    print(made.secret)
    log.info("To revoke it: climcheck user revoke %s %s", made.user, made.id)


@app.command()
def revoke(name: Name, token_id: Annotated[str, typer.Argument(help="The token's id.")]) -> None:
    """Revoke an API token."""
    _accounts().revoke_token(name, token_id)
    console.out.print("The token is revoked.")


@app.command()
def remove(name: Name) -> None:
    """Delete an account, with its sessions and tokens. Its work stays, under its name."""
    _accounts().remove(name)
    console.out.print(shown(f"Removed {name}."))
