"""The model is far too small to be right, so only the record's shape is tested."""

from samples import GLACIERS, SEAS, climcheck

from climcheck import Check


def test_a_whole_debate_with_a_real_server_yields_a_valid_record(llama_url, add_corpus):
    add_corpus("reports", SEAS, GLACIERS, standing="literature")
    command = ("check", "The seas have risen since 1900.", "--corpus", "reports", "--json")
    command += ("--model", "smollm", "--base-url", llama_url)
    done = climcheck(*command)
    assert done.returncode == 0, done.stderr

    check = Check.model_validate_json(done.stdout)
    assert check.verdict and check.summary and check.confidence is None
    assessments = [each for held in check.rounds for each in held.assessments]
    assert all(each.verdict and not each.error for each in assessments)
    assert {call.role for call in check.calls} == {"advocate", "general", "mediator"}
    assert all(call.input_tokens and call.output_tokens for call in check.calls)
    for each in (check, *assessments):
        assert {evidence.text for evidence in each.evidence} <= {SEAS, GLACIERS}
        assert all(n <= len(each.evidence) for s in each.statements for n in s.references)
    assert climcheck(*command, "--max-calls", 0).stdout == done.stdout
