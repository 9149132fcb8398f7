import random
from dataclasses import replace

import pytest
import torch

from radarcli.config import Settings
from radarcli.errors import RadarError
from radarcli.models.loading import load_network
from radarcli.models.toolbox import Toolbox
from radarcli.naming.phrasing import count_examples, find_phrasing
from radarcli.naming.questions import Question
from radarcli.naming.retrieval import Example, Index
from radarcli.progress import SILENT
from radarcli.training.courses import Course
from radarcli.training.lessons import Lesson, draw_lessons, pair_lessons
from radarcli.training.losses import InTrust
from radarcli.training.names import Recipe, encode_lesson, train_names
from radarcli.training.pairs import read_pairs
from radarcli.training.schedule import Schedule

THINGS = ("cart", "order", "user", "stock", "price", "shelf")


def test_no_lesson_is_shown_its_own_answer(project_of):
    code = "".join(f'def load_{each}():\n    """Read the {each} file."""\n    return 1\n' for each in THINGS)
    methods = project_of({"a.py": code}).files["a.py"].methods
    rows = [(f"package {at % 2}", method) for at, method in enumerate(methods)]
    pairs = [Example(f"read the {each} file", f"load_{each}") for each in THINGS]
    lessons = [lesson for seed in range(9) for lesson in draw_lessons(rows, 10, 4, random.Random(seed))]
    lessons += pair_lessons(pairs, Index(pairs), "python", 1)
    assert {bool(lesson.question.body) for lesson in lessons} == {True, False}
    assert sum(bool(lesson.question.examples) for lesson in lessons) > len(lessons) / 2
    for lesson in lessons:
        assert "_".join(lesson.name) not in repr(lesson.question)
        assert lesson.name not in lesson.question.neighbours


def test_only_names_are_learnt(tiny):
    network = load_network(tiny["causal"], torch.float32)
    row = encode_lesson(
        Lesson(Question("go", "shut it", examples=(Example("open it", "openAll"),)), ("shut",)), network
    )
    learnt = {
        weight: network.tokenizer.decode(
            [token for token, own in zip(row.ids, row.weights, strict=True) if own == weight]
        )
        for weight in (0.5, 1)
    }
    assert learnt == {0.5: " open all\n", 1: " shut\n"}


@pytest.mark.parametrize(("kind", "rank"), [("causal", 8), ("causal", 0), ("unixcoder", 8), ("unixcoder", 0)])
def test_what_is_trained_is_what_is_asked_later(tiny, device, tmp_path, kind, rank):
    lessons = [Lesson(Question("go", "up"), ("ab",)), Lesson(Question("go", "down it"), ("cd",))]
    settings = Settings(namer=str(tiny[kind]), device=device.type)
    recipe = Recipe(Toolbox(settings).namer_id, None, rank, InTrust())
    course, schedule = (
        Course(lessons * 2, lessons, ["ours"], 1),
        Schedule(120, 9, 4, 0.005 if not rank else 0.02, checks=1),
    )
    train_names(course, recipe, schedule, tmp_path, device.type, "radar", SILENT)

    models = Toolbox(replace(settings, namer_weights=str(tmp_path)))
    phrasing = find_phrasing(models)
    for lesson, other in (lessons, lessons[::-1]):
        pairs = [
            (phrasing.prompt(lesson.question), phrasing.answer(each.name, "go")) for each in (lesson, other)
        ]
        right, wrong = models.namer.score(pairs)
        assert right > wrong + 1
    assert count_examples(models) == 1
    with pytest.raises(RadarError, match="was trained on"):
        Toolbox(
            replace(
                settings,
                namer=str(tiny["causal" if kind != "causal" else "unixcoder"]),
                namer_weights=str(tmp_path),
            )
        ).load()


def test_the_papers_files_are_read_as_people_save_them(write):
    write("java/test.name.tgt", b"get size\r\nisEmpty\r\n")
    folder = write("java/test.nl.src", b'\xef\xbb\xbf"the size , in bytes ."\r\nis it empty').parent
    assert [(pair.description, pair.name) for pair in read_pairs(folder, "test")] == [
        ("the size, in bytes", "get_size"),
        ("is it empty", "is_empty"),
    ]
    write("java/test.name.tgt", "get size\n")
    with pytest.raises(RadarError, match="2 test descriptions and 1 names"):
        read_pairs(folder, "test")
