"""`climcheck ask`."""

from typing import Annotated

import typer

from climcheck.chat.errors import whole_run
from climcheck.cli import console
from climcheck.cli.console import out, shown
from climcheck.cli.options import AsJson, BaseUrl, MaxCalls
from climcheck.progress import log

app = typer.Typer()


@app.command()
def ask(
    question: Annotated[str, typer.Argument(help="A question about climate, in quotes.")],
    as_json: AsJson = False,
    corpora: Annotated[
        list[str] | None,
        typer.Option(
            "--corpus",
            metavar="NAME",
            help="Use this corpus. Repeatable. Default: all but the contrarian ones.",
        ),
    ] = None,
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
    from climcheck.answering.answerer import Answerer
    from climcheck.answering.questions import valid_question
    from climcheck.settings import load_settings

    question = valid_question(question)
    settings = load_settings(model=model, base_url=base_url, max_calls=max_calls)
    answerer = Answerer(settings, corpora or (), console.progress)
    with whole_run(), console.progress("Answering", None):
        result = answerer.ask(question)
    if as_json:
        console.print_json(result)
        return
    if out.is_terminal:
        from rich.markdown import Markdown

        out.print(Markdown(shown(result.answer)))
    else:
        print(shown(result.answer))
    if not corpora and answerer.corpora == [answerer.library.primer]:
        log.info("For exact quotes and figures, add the reports: climcheck corpus fetch ipcc")
