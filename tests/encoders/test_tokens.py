import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, normalizers, pre_tokenizers, processors
from tokenizers.models import Unigram

from climcheck.encoders.tokens import MAX_TOKENS, Tokens

SPECIAL = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
PIECES = ["▁", *"aceis[]SEP", "▁ice", "▁sea", "▁seas", "as", "ic", "ea", "▁a", "ices", "seaice"]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    vocabulary = [(piece, 0.0) for piece in SPECIAL]
    vocabulary += [(piece, -3 - number**0.5) for number, piece in enumerate(PIECES)]
    whole = Tokenizer(Unigram(vocabulary, 3))
    whole.normalizer = normalizers.NFKC()
    whole.pre_tokenizer = pre_tokenizers.Metaspace()
    whole.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    path = tmp_path_factory.mktemp("tokens") / "tokenizer.json"
    whole.save(str(path))
    return whole, Tokens(path)


@settings(derandomize=True)
@given(st.lists(st.text("aceis ｅ海", max_size=30), min_size=1, max_size=2))
def test_a_text_is_split_as_the_whole_vocabulary_would_split_it(both, texts):
    whole, tokens = both
    expected = whole.encode(*texts)
    assert tokens.encode(*texts) == (expected.ids, expected.type_ids)


def test_a_typed_separator_stays_text(both):
    numbers, _ = both[1].encode("ice [SEP] sea", "sea")
    assert numbers.count(SPECIAL.index("[SEP]")) == 2


def test_a_long_text_is_cut_and_its_partner_kept(both):
    numbers, segments = both[1].encode("ice " * 900, "sea seas")
    assert (len(numbers), sum(segments)) == (MAX_TOKENS, 3)
