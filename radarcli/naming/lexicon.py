"""Model-written word lists: opposites, and words that say little."""

import random
from collections import defaultdict

# Each line is two groups; every word of one is an opposite of every word of the other.
_OPPOSITE_GROUPS = """
add insert append / remove delete
get / set put
create / delete destroy remove
make build / destroy
read / write
load / save store unload dump
loads / dumps
open / close
start / stop end finish
begin / end finish
enable / disable
enabled / disabled
show / hide
push / pop pull
send / receive recv
encode / decode
encrypt / decrypt
serialize / deserialize
marshal / unmarshal
compress / decompress
pack / unpack
wrap / unwrap
lock / unlock
acquire retain / release
allocate alloc / free deallocate release
connect / disconnect
attach / detach
bind / unbind
register / unregister deregister
subscribe / unsubscribe
install / uninstall
mount / unmount
activate / deactivate
increment / decrement
increase / decrease
inc / dec
incr / decr
import / export
upload / download
include / exclude
accept approve / reject
allow / deny forbid
grant / revoke
enter / exit leave
join / split leave
merge / split
expand / collapse shrink
grow / shrink
pause suspend / resume
enqueue / dequeue
commit / rollback
do redo / undo
setup / teardown
init / cleanup
login / logout
select / deselect
escape / unescape
quote / unquote
freeze / unfreeze
block / unblock
mark / unmark
link / unlink
set / unset clear
parse / format
fill / clear
keep / drop discard
deposit / withdraw
buy / sell
add / subtract
multiply / divide
indent / dedent
min / max
minimum / maximum
minimize / maximize
first / last
next / previous prev
before / after
pre / post
to / from
up / down
left / right
top / bottom
upper / lower
head / tail
input / output
in / out
on / off
old / new
valid / invalid
true / false
success / failure
empty / full
visible / hidden
public / private
local / remote
source / target
width / height
row / column
parent / child
request / response
forward / backward
ascending / descending
positive / negative
even / odd
prefix / suffix
reader / writer
encoder / decoder
"""


def _opposites() -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for line in _OPPOSITE_GROUPS.strip().splitlines():
        left, right = (side.split() for side in line.split("/"))
        for ours, theirs in ((left, right), (right, left)):
            for word in ours:
                found[word].update(dict.fromkeys(theirs))
    return {word: tuple(others) for word, others in found.items()}


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


OPPOSITES = _opposites()

PLACEHOLDERS = _words("""
    foo bar baz qux quux foobar blah bla stuff thing things thingy something whatever junk misc asdf qwerty
    xyz abc xxx yyy zzz aaa magic meh lol wtf gizmo doodad whatsit dostuff doit myfunc todo wip untitled
""")
VAGUE_VERBS = _words("""
    do handle process manage perform execute run go work deal operate proceed exec proc make try fix
""")
VAGUE_NOUNS = _words("""
    data info object obj item items value values val helper util utils utility func function fn fun method
    routine procedure subroutine logic task job action operation op ops temp tmp handler processor manager
    worker step part result results input code impl wrapper hack dummy details everything business
""")
FILLERS = _words("""
    my the some it this that a an all other another more new old main extra generic general common various
    with of and one two now again final real actual quick simple basic special internal just rest next
""")


def invent_vague_name(rng: random.Random) -> tuple[str, ...]:
    """The sub-words of a name that says nothing."""
    noun = rng.choice(PLACEHOLDERS if rng.random() < 0.3 else VAGUE_NOUNS)
    verb = rng.choice(VAGUE_VERBS[:6] if rng.random() < 0.6 else VAGUE_VERBS)
    filler, other = rng.choice(FILLERS), rng.choice(VAGUE_NOUNS)
    shapes = {
        (verb, noun): 7,
        (noun,): 3,
        (filler, noun): 3,
        (verb, filler, noun): 2,
        (verb, filler): 1.5,
        (other, noun): 1.5,
        (verb,): 1,
        (rng.choice("abfgmxyz"),): 0.3,
    }
    words = rng.choices(list(shapes), list(shapes.values()))[0]
    if rng.random() < (0.4 if len(words) == 1 else 0.1):
        number = rng.choice("1223")
        return (*words[:-1], words[-1] + number) if rng.random() < 0.8 else (*words, number)
    return words


def without_number(word: str) -> str:
    return word.rstrip("0123456789") or word


_EMPTY_WORDS = frozenset((*PLACEHOLDERS, *VAGUE_VERBS, *VAGUE_NOUNS, *FILLERS))


def is_vague(words: tuple[str, ...]) -> bool:
    """No sub-word has content."""
    return all(
        word in _EMPTY_WORDS or len(word) == 1 or word.isdigit() for word in map(without_number, words)
    )
