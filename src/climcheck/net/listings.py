"""What the registries say of a work, in one shape."""

from pydantic import Field

from climcheck.net.openalex import ListedWork, Plain
from climcheck.records import Record

_RETRACTIONS = ("retraction", "withdrawal", "removal")
_CONCERNS = ("partial_retraction", "expression_of_concern", "reinstatement")


class WorkListing(Record):
    registry: str
    doi: str | None = None
    titles: tuple[str, ...] = ()
    people: tuple[str, ...] = ()  # Authors' surnames, or whole names.
    years: tuple[int, ...] = ()  # A paper may be online in one year and in print in another.
    journals: tuple[str, ...] = ()  # Only of a journal's article: the name and its short forms.
    is_preprint: bool = False
    is_retracted: bool = False
    concern: str | None = None
    abstract: str = ""
    url: str | None = None
    open_url: str | None = None
    is_closed: bool = False


class _Name(Record):
    family: Plain = ""


class _DateParts(Record):
    parts: list[list[int | None]] = Field([], alias="date-parts")


class _Update(Record):
    type: str = ""
    updated: _DateParts = _DateParts()

    def follows(self, other: "_Update") -> bool:
        """False if either has no date."""
        mine, theirs = ([n for p in u.updated.parts for n in p if n] for u in (self, other))
        return bool(theirs) and mine > theirs


class _Address(Record):
    URL: str | None = None


class _Resource(Record):
    primary: _Address = _Address()


class CrossrefWork(Record):
    DOI: str
    type: str = ""
    title: tuple[Plain, ...] = ()
    subtitle: tuple[Plain, ...] = ()
    original_title: tuple[Plain, ...] = Field((), alias="original-title")
    author: tuple[_Name, ...] = ()
    issued: _DateParts = _DateParts()
    published: _DateParts = _DateParts()
    in_print: _DateParts = Field(_DateParts(), alias="published-print")
    container: tuple[Plain, ...] = Field((), alias="container-title")
    short_container: tuple[Plain, ...] = Field((), alias="short-container-title")
    updated_by: tuple[_Update, ...] = Field((), alias="updated-by")
    abstract: Plain = ""
    resource: _Resource = _Resource()

    def listing(self) -> WorkListing:
        dates = (self.issued, self.published, self.in_print)
        reinstatements = [update for update in self.updated_by if update.type == "reinstatement"]
        updates = [u.type for u in self.updated_by if all(map(u.follows, reinstatements))]
        updates += ["reinstatement"] * bool(reinstatements)
        whole = [f"{title}: {subtitle}" for title in self.title[:1] for subtitle in self.subtitle]
        is_article = self.type == "journal-article"
        return WorkListing(
            registry="Crossref",
            doi=self.DOI,
            titles=(*whole, *self.title, *self.original_title),
            people=tuple(name.family for name in self.author if name.family),
            years=tuple(parts[0] for date in dates for parts in date.parts if parts and parts[0]),
            journals=(*self.container, *self.short_container) if is_article else (),
            is_preprint=self.type == "posted-content",
            is_retracted=any(kind in updates for kind in _RETRACTIONS),
            concern=next((kind.replace("_", " ") for kind in _CONCERNS if kind in updates), None),
            abstract=self.abstract.removeprefix("Abstract "),
            url=self.resource.primary.URL,
        )


class _Title(Record):
    title: Plain = ""


class _Creator(Record):
    familyName: Plain = ""


class _Description(Record):
    description: Plain = ""
    descriptionType: str = ""


class DataCiteWork(Record):
    doi: str
    titles: tuple[_Title, ...] = ()
    creators: tuple[_Creator, ...] = ()
    publicationYear: int | None = None
    descriptions: tuple[_Description, ...] = ()
    url: str | None = None

    def listing(self) -> WorkListing:
        abstracts = (each for each in self.descriptions if each.descriptionType == "Abstract")
        return WorkListing(
            registry="DataCite",
            doi=self.doi,
            titles=tuple(each.title for each in self.titles if each.title),
            people=tuple(each.familyName for each in self.creators if each.familyName),
            years=(self.publicationYear,) if self.publicationYear else (),
            is_preprint=self.doi.startswith("10.48550/"),
            abstract=" ".join(each.description for each in abstracts),
            url=self.url,
        )


class _OpenAccess(Record):
    is_oa: bool | None = None
    oa_url: str | None = None


class OpenAlexWork(ListedWork):
    id: str = ""
    open_access: _OpenAccess = _OpenAccess()

    def listing(self) -> WorkListing:
        names = (each.author.display_name for each in self.authorships)
        return WorkListing(
            registry="OpenAlex",
            doi=self.doi and self.doi.partition("doi.org/")[2],
            titles=(self.title,) if self.title else (),
            people=tuple(filter(None, names)),
            years=(self.publication_year,) if self.publication_year else (),
            is_retracted=self.is_retracted,
            abstract=self.abstract,
            open_url=self.open_access.oa_url,
            is_closed=self.open_access.is_oa is False,
        )
