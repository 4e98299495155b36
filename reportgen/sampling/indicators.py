"""The table-indicator sweep, for NP-LDA and for burstiness in front of any model.

A token passes up a hierarchy: the document's own copy of a topic (if bursty), the topic, then
the background. It reaches a level only by opening a table in the one below. Weights over topics
are worked out for all lanes at once, and counts are then changed lane by lane.
"""

from typing import NamedTuple

from reportgen.sampling.compiling import inlined, kernel
from reportgen.sampling.corpus import Array
from reportgen.sampling.lanes import LANES, Lanes, lane, load, prefetch, splat, store, uniform
from reportgen.sampling.lda import add_logs, count_document, pick, prior_of
from reportgen.sampling.restaurants import Restaurants, choose_leaver, offer, reweigh, seat

# What stands behind the topics' word distributions.
FIXED, DIRICHLET, PITMAN_YOR = range(3)
NO_TABLE = 2**16 - 1


class Tokens(NamedTuple):
    words: Array  # if bursty, a document's repeats of a word are side by side
    starts: Array
    assignments: Array  # (tokens, lanes)
    heads: Array  # if bursty, the token's topic where it opened a table, else NO_TABLE


class Background(NamedTuple):
    """β: a Pitman-Yor process whose customers are the topics' tables, seated by word."""

    counts: Array  # (words, lanes)
    total: Array  # (1, lanes), like the next two
    discount: Array
    concentration: Array


class Topics(NamedTuple):
    kind: int
    restaurants: Restaurants
    background: Background


@kernel
def sweep(
    sweeps: int, tokens: Tokens, prior: Array, topics: Topics, bursty: bool, own: Restaurants,
    streams: Array, scratch: Array, logs: Array,
) -> None:  # fmt: skip
    """Resample each token's topic and table indicators together.

    `own` has one dish, the word in hand, and is refilled for each document. `scratch` is
    (4, topics, lanes).
    """
    words, starts, assignments, heads = tokens
    # For each topic: its running sum of weights, and whether joining it would open a table in the
    # document's copy and in the topic itself. `moving` is 0 in a lane where the token must stay.
    running_sums, opens_own, opens_shared, moving = scratch[0], scratch[1], scratch[2], scratch[3]
    document_counts, shared = own.all_customers, topics.restaurants
    for done in range(sweeps):
        for document in range(len(starts) - 1):
            start, end = starts[document], starts[document + 1]
            count_document(assignments, start, end, document_counts)
            if bursty:
                count_document(heads, start, end, own.all_tables)
            row, prior_total = prior_of(prior, document)
            run_start = run_end = start
            for token in range(start, end):
                word = words[token]
                if bursty and token == run_end:
                    run_start, run_end = token, _take_up_word(tokens, token, end, own)

                # Take the token out of the counts.
                own_chance, shared_chance = uniform(streams), uniform(streams)
                for chain in range(LANES):
                    topic = assignments[token, chain]
                    moving[0, chain] = _leave(
                        topics, bursty, own, word, topic, chain,
                        lane(own_chance, chain), lane(shared_chance, chain),
                    )  # fmt: skip

                # Weigh each topic.
                next_word = words[token + 1 if token + 1 < len(words) else 0]
                base = _background_weight(topics.background, word)
                own_chance, shared_chance = uniform(streams), uniform(streams)
                total = splat(0)
                for k in range(len(running_sums)):
                    _prefetch_dish(shared, next_word, k)
                    weight, opens = offer(shared, word, k, base, shared_chance)
                    store(opens_shared, k, opens)
                    if bursty:
                        weight, opens = offer(own, 0, k, weight, own_chance)
                        store(opens_own, k, opens)
                    total += (load(document_counts, k) + load(prior, (row, k))) * weight
                    store(running_sums, k, total)

                # Draw one, and count the token in again.
                old = load(assignments, token)
                new = pick(running_sums, uniform(streams) * total)
                store(assignments, token, old + load(moving, 0) * (new - old))
                for chain in range(LANES):
                    if moving[0, chain]:
                        topic = assignments[token, chain]
                        _move(
                            topics, bursty, own, word, topic, chain, 1,
                            opens_own[topic, chain] > 0, opens_shared[topic, chain] > 0,
                        )  # fmt: skip

                if bursty and token + 1 == run_end:
                    _put_down_word(tokens, run_start, run_end, own)
                if done == sweeps - 1:
                    add_logs(logs, total / (prior_total + (end - start - 1)))


@inlined
def _leave(
    topics: Topics, bursty: bool, own: Restaurants, word: int, topic: int, chain: int,
    own_chance: float, shared_chance: float,
) -> bool:  # fmt: skip
    """Take a token out of the counts, unless that would leave customers with no table."""
    own_table, shared_table, stuck = True, False, False
    if bursty:
        own_table, stuck = choose_leaver(own, 0, topic, chain, own_chance)
    if topics.kind == PITMAN_YOR:
        shared_table, needed = choose_leaver(topics.restaurants, word, topic, chain, shared_chance)
        stuck |= own_table & needed
    if not stuck:
        _move(topics, bursty, own, word, topic, chain, -1, own_table, shared_table)
    return not stuck


@inlined
def _move(
    topics: Topics, bursty: bool, own: Restaurants, word: int, topic: int, chain: int,
    change: int, own_table: bool, shared_table: bool,
) -> None:  # fmt: skip
    """Count a token in (`change` 1) or out (-1), as far up as its tables reach."""
    if bursty:
        seat(own, 0, topic, chain, change, change * own_table)
        change *= own_table
    else:
        own.all_customers[topic, chain] += change
    shared = topics.restaurants
    if topics.kind == PITMAN_YOR:
        seat(shared, word, topic, chain, change, change * shared_table)
        topics.background.counts[word, chain] += change * shared_table
        topics.background.total[0, chain] += change * shared_table
    elif topics.kind == DIRICHLET:
        # With its tables summed out, the weight of joining is the count itself.
        shared.customers[word, topic, chain] += change
        shared.joining[word, topic, chain] += change
        shared.all_customers[topic, chain] += change


@inlined
def _take_up_word(tokens: Tokens, start: int, limit: int, own: Restaurants) -> int:
    """Fill `own` from the run of one word that begins at `start`. Returns where the run ends."""
    end = start + 1
    while end < limit and tokens.words[end] == tokens.words[start]:
        end += 1
    count_document(tokens.assignments, start, end, own.customers[0])
    count_document(tokens.heads, start, end, own.tables[0])
    for k in range(len(own.all_customers)):
        store(own.joining, (0, k), 0)
        store(own.opening, (0, k), 1)
    # The first token's own topic is reweighed as it leaves, and it is not weighed if it stays.
    for token in range(start + 1, end):
        for chain in range(LANES):
            reweigh(own, 0, tokens.assignments[token, chain], chain)
    return end


@inlined
def _put_down_word(tokens: Tokens, start: int, end: int, own: Restaurants) -> None:
    """Hand the word's tables to its tokens. Which tokens get them makes no difference."""
    for token in range(start, end):
        for chain in range(LANES):
            topic = tokens.assignments[token, chain]
            tokens.heads[token, chain] = topic if own.tables[0, topic, chain] > 0 else NO_TABLE
            own.tables[0, topic, chain] -= 1


@inlined
def _background_weight(background: Background, word: int) -> Lanes:
    # A word used nowhere else opens a table in any topic, so any positive weight will do for it.
    count = load(background.counts, word)
    weight = count + (count == 0) - load(background.discount, 0)
    return weight / (load(background.total, 0) + load(background.concentration, 0))


@inlined
def _prefetch_dish(restaurants: Restaurants, dish: int, topic: int) -> None:
    prefetch(restaurants.joining, (dish, topic))
    prefetch(restaurants.opening, (dish, topic))
    prefetch(restaurants.customers, (dish, topic))
    prefetch(restaurants.tables, (dish, topic))
