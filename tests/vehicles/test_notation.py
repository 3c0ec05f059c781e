import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from vehicles.rules import notation
from vehicles.rules.design import Function
from vehicles.rules.notation import Unreadable, read_functions, write_functions

MOTOR = Function("Motor", critical=True, needed_to="move")
PIECES = [*'a*,;"()[] \n\t\x85é', "(move)", "[fire]", "(critical)"]
names = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join) | st.text()
functions = st.builds(
    Function, names.filter(str.strip), st.booleans(), st.sampled_from([None, "move", "fire"])
)


@pytest.mark.parametrize(
    "text",
    [
        "Motor* (move), Cooling",
        " Motor (Move) * ;Cooling, ",
        "*Motor [needed to move]\r\nCooling",
        "Motor (critical, to move),,Cooling",
        '"Motor"*(moves), "Cooling"',
    ],
)
def test_functions_are_read_however_they_are_typed(text):
    assert read_functions(text) == (MOTOR, Function("Cooling"))


def test_other_brackets_and_inch_marks_belong_to_the_name():
    read = read_functions('Radio (long, short), 6" gun, 8" gun (fire)')
    assert [function.name for function in read] == ["Radio (long, short)", '6" gun', '8" gun']


def test_plain_names_are_written_without_quotes():
    assert write_functions([MOTOR, Function("Radio (long)")]) == "Motor* (move), Radio (long)"


@settings(derandomize=True, max_examples=400, database=None)
@given(st.lists(functions, max_size=4))
@example([Function("a ("), Function("b)")])
def test_any_names_come_back_as_they_were_written(written):
    assert read_functions(write_functions(written)) == tuple(written)


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (notation.read_range, "00-14", (0, 14)),
        (notation.read_range, " 15 – 29", (15, 29)),
        (notation.read_range, "30 to 99", (30, 99)),
        (notation.read_range, "7", (7, 7)),
        (notation.read_whole, "+2", 2),
        (notation.read_whole, "− 2", -2),
        (notation.read_whole, "3.0", 3),
        (notation.read_number, "1,5", 1.5),
        (notation.read_number, ".5", 0.5),
        (notation.read_quality, "4+", 4),
    ],
)
def test_figures_are_read_as_people_type_them(read, text, value):
    assert read(text) == value


@pytest.mark.parametrize(
    ("read", "text", "says"),
    [
        (read_functions, "Motor* Cooling", "comma after each"),
        (read_functions, "Motor, (move)", "needs a function's name"),
        (read_functions, "Motor (move) (fire)", "not both"),
        (read_functions, '"Motor" oil', "only *"),
        (read_functions, "a" * 5001, "5,000"),
        (notation.read_range, "14-Jan", "like 00-14"),
        (notation.read_range, "90-00", "upwards"),
        (notation.read_range, "90-100", "within 00-99"),
        (notation.read_whole, "2.5", "whole number"),
        (notation.read_whole, "", "empty"),
        (notation.read_number, "nan", "not a number"),
        (notation.read_number, "1,500", "two ways"),
        (notation.read_quality, "good", "like 4+"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(read, text, says):
    with pytest.raises(Unreadable) as error:
        read(text)
    assert says in str(error.value)
