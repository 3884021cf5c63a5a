"""How often a reference's title, first author and year are read from its text, by style.

    python benchmarks/audit_citations.py [--show] [--unseen]

The strings are made from the HALLMARK records. `--show` lists the misses among the even-numbered
records, so that the odd-numbered ones stay unseen by whoever mends the parser.
`--unseen` takes every fifth record, in three styles that the first rules were not written for.
"""

import json
import re
import sys

from common import DATA

from climcheck.auditing.names import fold
from climcheck.auditing.parsing.answer import parse_answer
from climcheck.auditing.parsing.inputs import text_lines


def people(field):
    """Each author's given names and surname."""
    for name in re.sub(r" \d{4}\b", "", field).split(" and "):
        if "," in name:
            surname, _, given = name.partition(",")
        else:
            given, surname = re.fullmatch(r"(.*?) ?((?:\b[a-z]{2,3} )*\S*)", name.strip()).groups()
        if surname and surname != "others":
            yield given.strip(), surname.strip()


def initials(given, end=".", joint=" "):
    return joint.join(f"{part[0]}{end}" for part in re.findall(r"[^\W\d]+", given))


def listed(names, last):
    return f"{', '.join(names[:-1])}{last}{names[-1]}" if names[1:] else names[0]


def closed(text):
    return text if text.endswith((".", "?", "!")) else f"{text}."


def apa(authors, title, year, venue, is_article):
    names = listed([f"{s}, {initials(g)}".strip(", ") for g, s in authors[:20]], ", & ")
    place = f"*{venue}*, *12*(3), 45–67" if is_article else f"In *{venue}*"
    return f"{closed(names)} ({year}). {closed(title)} {place}."


def chicago(authors, title, year, venue, is_article):
    (given, surname), *others = authors[:10]
    names = listed([f"{surname}, {given}".strip(", "), *(f"{g} {s}" for g, s in others)], ", and ")
    place = f"*{venue}* 12, no. 3 ({year}): 45–67" if is_article else f"In *{venue}*, {year}"
    return f"{closed(names)} “{closed(title)}” {place}."


def vancouver(authors, title, year, venue, is_article):
    names = [f"{s} {initials(g, '', '')}".strip() for g, s in authors[:6]]
    place = f"{venue}. {year};12(3):45-67" if is_article else f"In: {venue}; {year}"
    return f"{', '.join(names + ['et al'] * (len(authors) > 6))}. {closed(title)} {place}."


def nature(authors, title, year, venue, is_article):
    names = [f"{s}, {initials(g)}".strip(", ") for g, s in authors]
    who = f"{names[0]} et al." if len(names) > 5 else listed(names, " & ")
    place = f"*{venue}* **12**, 45–67" if is_article else f"in *{venue}*"
    return f"{closed(who)} {closed(title)} {place} ({year})."


def harvard(authors, title, year, venue, is_article):
    names = listed([f"{s}, {initials(g, joint='')}".strip(", ") for g, s in authors[:3]], " and ")
    place = f"*{venue}*, 12(3), pp. 45–67" if is_article else f"in *{venue}*"
    return f"{names} ({year}) ‘{title}’, {place}."


def ieee(authors, title, year, venue, is_article):
    names = listed([f"{initials(g)} {s}".strip() for g, s in authors[:6]], ", and ")
    place = f"*{venue}*, vol. 12, no. 3, pp. 45–67" if is_article else f"in *{venue}*"
    return f"{names}, “{title},” {place}, {year}."


def copernicus(authors, title, year, venue, is_article):
    names = listed([f"{s}, {initials(g)}".strip(", ") for g, s in authors], ", and ")
    place = f"{venue}, 12, 45–67" if is_article else f"in: {venue}"
    return f"{names}: {title}, {place}, {year}."


UNSEEN = (harvard, ieee, copernicus)


def records():
    for path in sorted((DATA / "references" / "hallmark").glob("*.jsonl")):
        for line in path.read_text("utf-8").splitlines():
            fields = json.loads(line)["fields"]
            authors = list(people(fields.get("author", "")))
            if authors and fields.get("title") and fields.get("year", "").isdecimal():
                venue = fields.get("journal") or fields.get("booktitle") or "Preprint"
                yield authors, fields["title"], int(fields["year"]), venue, "journal" in fields


def main():
    works = list(records())[:: 5 if "--unseen" in sys.argv else 1]
    print(f"{len(works)} records. All three fields right:")
    for style in UNSEEN if "--unseen" in sys.argv else (apa, chicago, vancouver, nature):
        right = []
        for number, work in enumerate(works):
            authors, title, year, *_ = work
            text = style(*work)
            cited = parse_answer(text_lines(f"References\n\n1. {text}")).citations["1"]
            read = (fold(cited.title or ""), fold(cited.author or ""), cited.year)
            right.append(read == (fold(title), fold(authors[0][1]), year))
            if "--show" in sys.argv and not right[-1] and number % 2 == 0:
                print(f"  {text}\n    {cited.author} | {cited.year} | {cited.title}")
        whole, unseen = (sum(part) / len(part) for part in (right, right[1::2]))
        print(f"{style.__name__:10} {whole:.1%} of all, {unseen:.1%} of the odd-numbered")


if __name__ == "__main__":
    main()
