"""`climcheck ask`."""

from typing import Annotated

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.console import out, shown
from climcheck.cli.options import AsJson, AsOf, BaseUrl, MaxCalls, Online, open_desk
from climcheck.desk.ask import open_answerer
from climcheck.progress import log

app = typer.Typer()


@app.command()
def ask(
    question: Annotated[str, typer.Argument(help="A question about climate, in quotes.")],
    as_json: AsJson = False,
    as_of: AsOf = None,
    corpora: Annotated[
        list[str] | None,
        typer.Option(
            "--corpus",
            metavar="NAME",
            help="Use this corpus. Repeatable. Default: all but the contrarian ones.",
        ),
    ] = None,
    online: Online = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Let this chat model write: openai/..., gemini/..., anthropic/..., ollama/..., "
            "or a plain name with --base-url.",
            rich_help_panel="Chat models",
        ),
    ] = None,
    base_url: BaseUrl = None,
    max_calls: MaxCalls = None,
) -> None:
    """Answer a question from the library, with a source for each sentence."""
    from climcheck.answering.questions import valid_question

    question = valid_question(question)
    desk = open_desk(model=model, base_url=base_url, max_calls=max_calls, online=online)
    answerer = open_answerer(desk, corpora or (), online=desk.settings.online)
    with whole_run(), console.progress("Answering", None):
        result = answerer.ask(question, as_of)
    if as_json:
        console.print_json(result)
        return
    if out.is_terminal:
        from rich.markdown import Markdown

        from climcheck.cli.plot import print_plot

        out.print(Markdown(shown(result.answer)))
        if measured := next((each.measurement for each in result.evidence), None):
            print_plot(measured)
    else:
        print(shown(result.answer))
    if not corpora and answerer.corpora == [answerer.library.primer]:
        log.info("For exact quotes and figures, add the reports: climcheck corpus fetch ipcc")
