"""A study with one question and several members, driven through the API."""

from serving import Client, add_user, until

from climcheck.records import Evidence

FINDING = Evidence(corpus="book", kind="quotation", text="Warm water expands.", title="The Sea")
QUESTION = "Why is the sea rising?"
GROUPS = {"scientist": "scientist", "expert": "expert", "advocate": "community_advocate"}


def answer_by(number):
    return f"Seawater expands as it warms, and melting land ice adds to the rise. Version {number}."


class Study:
    def __init__(self, url, answers=2, raters=2, extra=0, groups=GROUPS):
        groups = groups | {f"rater{number}": "expert" for number in range(extra)}
        self.tokens = {name: add_user(name) for name in ("owner", "stranger", *groups)}
        self.connect(url)
        made = {"name": "Trial", "answers": answers, "raters": raters}
        self.id = self.clients["owner"].api("POST", "/studies", made)["id"]
        for user, group in groups.items():
            self("owner", "POST", "/members", {"user": user, "group": group})
        self("scientist", "POST", "/questions", {"questions": [QUESTION]})
        self.about = {"question_id": self("owner", "GET", "/questions")[0]["id"]}
        self("scientist", "PATCH", "/questions", self.about | {"selected": True})

    def connect(self, url):
        self.url = url
        self.clients = {name: Client(url, token) for name, token in self.tokens.items()}

    def __call__(self, user, method, path, body=None, **options):
        return self.clients[user].api(method, f"/studies/{self.id}{path}", body, **options)

    def job(self, user, path, body):
        return self.clients[user].result(self(user, "POST", path, body))

    @property
    def phase(self):
        return self("owner", "GET", "/questions")[0]["phase"]

    def tasks(self, user):
        return {each["action"]: each["reason"] for each in self(user, "GET", "/tasks")}

    def start(self, user):
        return f"/drafts/{self(user, 'POST', '/drafts', self.about)['id']}"

    def write(self, *users):
        self.answer(*users)
        until(lambda: self.phase == "compare")

    def answer(self, *users):
        for number, user in enumerate(users):
            draft = self.start(user)
            self(user, "PUT", draft, {"base": 1, "text": answer_by(number)})
            self(user, "POST", f"{draft}/submit", {"base": 2})

    def vote(self, user):
        """Votes on all that this user is given, for the first version, and returns the pairs."""
        seen = []
        while pair := self(user, "POST", "/ballots"):
            seen.append(pair)
            winner = "right" if pair["right"] == answer_by(0) else "left"
            self(user, "PUT", f"/ballots/{pair['id']}", {"winner": winner})
        return seen

    def finish(self):
        self.write("owner", "expert")
        for user in GROUPS:
            self.vote(user)
        rubric = {"base": 0, "criteria": [{"text": "Seawater expands as it warms."}]}
        self("scientist", "PUT", "/rubric", self.about | rubric | {"approve": True})
