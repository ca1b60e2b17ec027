from hypothesis import given, settings
from hypothesis import strategies as st

from foci_voice.agent.curator import FULL_BUDGET, Curator, Searches, in_pieces, tokens_in

FILLER = [f"Neighbour {n} kept hens at the farm in the valley." for n in range(5000)]


def curator_knowing(*memories):
    curator = Curator("Lately")
    curator.recall.update([*memories, *FILLER])
    return curator


def test_there_is_always_a_packet():
    assert Curator("Lately").assemble("").text == "MEMORY\n(none)\n\nSTANDING INSTRUCTIONS\n(none)"


def test_a_rare_word_finds_the_oldest_memory_however_its_accent_is_encoded():
    packet = curator_knowing("Zoë is the beekeeper.").assemble("That's ZOE\u0308 at the farm in the valley")
    assert packet.evidence[0] == "Zoë is the beekeeper."


def test_pinned_text_is_verbatim_and_costs_no_evidence():
    curator, pinned = curator_knowing(), ["Say “Babcia”, ᚠ.", "# Style\n\n" + "long " * 5000]
    packet = curator.assemble("hens", pinned)
    assert all(text in packet.text for text in pinned)
    assert packet.evidence == curator.assemble("hens").evidence != []


def test_searched_evidence_is_cut_before_what_was_resolved():
    resolved = [f"Person {n} is somebody of whom a good deal is known." for n in range(20)]
    evidence = curator_knowing().assemble("hens", resolved=resolved).evidence
    assert evidence[:20] == resolved
    assert sum(map(tokens_in, evidence)) <= FULL_BUDGET


def test_the_governor_caps_evidence_and_nothing_pinned():
    curator = curator_knowing()
    little = curator.assemble("hens", ["Keep this."], needs_little=True)
    assert 0 < len(little.evidence) < len(curator.assemble("hens").evidence) / 2
    assert "Keep this." in little.text


def test_the_register_shows_its_newest_six_and_holds_fifty():
    curator = Curator("Lately")
    curator.register.note([str(n) for n in range(60)])
    curator.register.note(["57"])
    assert curator.assemble("").evidence == ["Lately (50 in all): 57; 59; 58; 56; 55; 54"]


def test_staged_results_are_in_the_next_packet_unless_forgotten():
    curator = curator_knowing("Ida ran the ferry.", "Otto was in prison.")
    curator.stage(Searches(["ferry", "prison"]))
    assert curator.assemble("").evidence == ["Ida ran the ferry.", "Otto was in prison."]
    curator.recall.update(["Ida ran the ferry."])
    assert curator.assemble("Otto").evidence == ["Ida ran the ferry."]
    curator.forget()
    assert curator.assemble("").evidence == []


@settings(derandomize=True, deadline=None)
@given(st.text("ab .\nł祖。", max_size=400), st.integers(2, 60))
def test_pieces_fit_and_lose_nothing(text, tokens):
    pieces = in_pieces(text, tokens)
    assert "".join(pieces) == text
    assert max(map(tokens_in, pieces)) <= tokens


def test_pieces_end_with_sentences():
    assert all(piece.endswith("home. ") for piece in in_pieces("Then we all walked home. " * 41, 60))
