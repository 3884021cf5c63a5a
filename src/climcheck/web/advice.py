"""Rewords advice that was written for the command line, for someone who has only this site.

It works on the text, because stored checks and jobs hold messages that any door or release wrote.
"""

import re

ASK = "This needs a change on the server, so tell whoever runs it."
_SERIES = "the Series page, under Library"
_REWORDINGS = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"with --column, (or the header's row .*?) with --header", r"in the form, \1"),
        (r"with --(?:column|header|sheet)\b", "in the form"),
        (r"use climcheck check --file", "use the Spreadsheet page"),
        (r"use climcheck review", "use the Review page"),
        (r"run `climcheck series fetch[^`]*`", f"have an admin fetch it on {_SERIES}"),
        (r"(?:run|use) `climcheck series add`(?: on the file)?", f"add the file on {_SERIES}"),
        (r"Run `climcheck series remove ([^`]*)`", rf"Have an admin remove \1 on {_SERIES}"),
        (r"`climcheck series list` names them", f"They are listed on {_SERIES}"),
        (r"fetched only with --allow-private", "never fetched by this site"),
        (r"the limit of --max-calls ([\d,]*\d)", r"this server's limit of \1 calls to the model"),
        (r"the extra climcheck\[\w+\]", "a part of climcheck that this server lacks"),
        (r"the same command goes on", "trying again goes on"),
        (r"Another climcheck process is", "Another job is"),
        (r"--advocates general reads no corpus", "This server's advocate reads no corpus"),
        (r"Leave out --corpus", "Tick none of the sources"),
    )
]
COMMAND_LINE = re.compile(
    r"(?<![^\s(`])--[a-z][a-z-]+(?![\w-]|\.\w)"
    r"|\bclimcheck(?:\[| (?:ask|audit|bench|check|compare|corpus|evaluate|history|mcp|rank|review"
    r"|series|serve|user)\b)"
    r"|\bpip install\b|\bsettings\.toml\b|\b[Tt]he setting [a-z]"
    r"|\b(?:CLIMCHECK|OLLAMA|OPENAI|GEMINI|GOOGLE|ANTHROPIC)_[A-Z]"
)
# What a message quotes is someone's own text, and stays as it is.
_QUOTED = re.compile(r"“[^“”]*”|\"[^\"]*\"|(?<!\w)'[^'\n]*'(?!\w)")
_SENTENCE = re.compile(r"\S.*?(?:[.!?](?=\s)|$)", re.MULTILINE)


def for_site(message: str) -> str:
    """A sentence that only the server's keeper could act on gives way to `ASK`."""
    for pattern, words in _REWORDINGS:
        for found in reversed(list(pattern.finditer(_unquoted(message)))):
            message = f"{message[: found.start()]}{found.expand(words)}{message[found.end() :]}"
    sentences = _SENTENCE.finditer(_unquoted(message))
    if not (unusable := [each for each in sentences if COMMAND_LINE.search(each[0])]):
        return message
    for each in reversed(unusable):
        message = message[: each.start()].rstrip(" ") + message[each.end() :]
    return f"{message.strip()} {ASK}".lstrip()


def _unquoted(message: str) -> str:
    return _QUOTED.sub(lambda quoted: "…" * len(quoted[0]), message)
