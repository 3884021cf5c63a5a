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
Revoke = Annotated[bool, typer.Option("--revoke", help="Take it away.")]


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
    admin: Annotated[
        bool, typer.Option("--admin", help="May change the library, and rule.")
    ] = False,
    editor: Annotated[bool, typer.Option("--editor", help="May rule on claims.")] = False,
) -> None:
    """Make an account. The password is asked for, or read from standard input."""
    from climcheck.web.accounts import valid_name

    user = _accounts().add(valid_name(name), _password(), admin=admin, editor=editor)
    console.out.print(f"Added {user.name}{', an admin' if admin else ', an editor' * editor}.")
    if not (admin or editor):
        log.info("To let them rule on claims: climcheck user editor %s", user.name)
    log.info(
        "Accounts and roles apply only to a site served with --public-url, or with a --host "
        "that is not loopback."
    )


@app.command("list")
def list_users(as_json: AsJson = False) -> None:
    """List the accounts, with their API tokens."""
    accounts = _accounts()
    users = accounts.users()
    if as_json:
        console.print_json(users)
        return
    for user in users:
        console.out.print(f"{user.name}{' (admin)' if user.admin else ' (editor)' * user.editor}")
        for token in accounts.tokens(user.name):
            console.out.print(shown(f"  token {token.id}  {token.label}"))
    if not users:
        console.out.print("There are no accounts.")


@app.command()
def password(
    name: Name,
    revoke_tokens: Annotated[
        bool, typer.Option("--revoke-tokens", help="Also revoke the user's API tokens.")
    ] = False,
) -> None:
    """Set a new password, and sign the user out everywhere."""
    accounts = _accounts()
    accounts.set_password(accounts.get(name).name, _password(), revoke_tokens=revoke_tokens)
    console.out.print("The password is changed.")
    for kept in accounts.tokens(name):
        log.warning(
            "The API token %r still works. To stop it: climcheck user revoke %s %s",
            *(kept.label, kept.user, kept.id),
        )


@app.command()
def admin(name: Name, revoke: Revoke = False) -> None:
    """Let a user change the library, and rule on claims."""
    _accounts().set_role(name, "admin", not revoke)
    console.out.print(shown(f"{name} is {'not ' * revoke}an admin."))


@app.command()
def editor(name: Name, revoke: Revoke = False) -> None:
    """Let a user rule on claims."""
    accounts = _accounts()
    accounts.set_role(name, "editor", not revoke)
    still = " As an admin, they can still rule." * (revoke and accounts.get(name).admin)
    console.out.print(shown(f"{name} is {'not ' * revoke}an editor.{still}"))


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
