import json

import pytest
from PIL import Image

import capsnet_core as cc
from tests.networks import digits


@pytest.fixture
def seven(tmp_path):
    Image.fromarray(digits(1).pixels[0, 0].numpy()).save(tmp_path / "seven.png")
    return tmp_path / "seven.png"


def test_predict_prints_a_line_per_file_goes_on_after_a_bad_one_and_then_fails(capsnet, seven, tmp_path):
    (tmp_path / "notes.png").write_text("not a picture")
    result = capsnet("predict", "--json", tmp_path / "notes.png", tmp_path / "absent.png", seven)
    bad, absent, good = map(json.loads, result.out.splitlines())
    assert (result.status, set(bad), set(absent)) == (1, {"file", "error"}, {"file", "error"})
    assert (good["file"], [found["digit"] for found in good["digits"]]) == (str(seven), [7])
    lengths = cc.load()(digits(1).images()).norm(dim=-1)[0].tolist()
    assert good["digits"][0]["lengths"] == pytest.approx(lengths, abs=1e-4)


def test_predict_in_words(capsnet, seven):
    result = capsnet("predict", seven)
    assert result.status == 0
    assert result.out.startswith(f"{seven}: 7 (length 0.")


def test_pose_draws_the_same_sheet_from_a_test_digit_and_from_its_picture(capsnet, seven, tmp_path):
    assert "Reads as 7" in capsnet("pose", "--test", 0, "--out", tmp_path / "a.png").out
    capsnet("pose", seven, "--out", tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--out", "a.png"], "either a picture or --test"),
        (["seven.png", "--test", 0, "--out", "a.png"], "either a picture or --test"),
        (["--test", 10_000, "--out", "a.png"], "from 0 to 9999"),
        (["--test", 0, "--out", "a.doc"], "needs the ending .png"),
        (["seven.png", "--out", "seven.png"], "would replace"),
        (["--test", 0, "--out", "a.png", "--checkpoint", "seven.png"], "not a safetensors file"),
    ],
)
def test_pose_names_a_mistake(capsnet, seven, monkeypatch, flags, cause):
    monkeypatch.chdir(seven.parent)
    result = capsnet("pose", *flags)
    assert result.status == 1
    assert cause in result.err
