from fractions import Fraction
from math import lgamma, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reportgen.sampling import stirling
from reportgen.sampling.lanes import LANES
from reportgen.sampling.restaurants import empty_restaurants, set_discount


def log_stirling(customers, tables, discount):
    cells = np.array([[0, customers - tables, tables, 1]])
    scaled = stirling.sum_of_logs(cells, np.full(LANES, discount))[0]
    return scaled + lgamma(customers + 1) - lgamma(tables + 1)


def at_one_half(n, t):
    """The closed form at a = 1/2: a coefficient of a Bessel polynomial."""
    return lgamma(2 * n - t) - lgamma(t) - lgamma(n - t + 1) - (n - t) * log(4)


def test_values_worked_by_hand():
    assert np.exp(log_stirling(3, 1, 0.25)) == pytest.approx(0.75 * 1.75)
    assert np.exp(log_stirling(3, 2, 0.25)) == pytest.approx(3 * 0.75)
    assert np.exp(log_stirling(5, 2, 0.0)) == pytest.approx(50)


@pytest.mark.parametrize("discount", [Fraction(1, 1000), Fraction(1, 3), Fraction(9, 10)])
def test_both_methods_match_exact_arithmetic(discount):
    customers, top, bottom = 200, discount.numerator, discount.denominator
    row = [1]  # S·bottom^(n-t), which is whole
    for n in range(customers):
        row = [
            left + (n * bottom - t * top) * here
            for t, (left, here) in enumerate(zip([0, *row], [*row, 0], strict=True))
        ]
    for t in range(1, customers + 1):
        exact = log(row[t]) - (customers - t) * log(bottom)
        assert log_stirling(customers, t, float(discount)) == pytest.approx(exact, abs=1e-9)


@pytest.mark.parametrize("discount", [0.001, 0.3, 0.9])
def test_probabilities_of_the_number_of_tables_sum_to_one_at_300_000_customers(discount):
    customers, concentration = 300_000, 5.0
    stride = {0.001: 1, 0.3: 4, 0.9: 500}[discount]  # the distribution is smooth, and this wide
    start = concentration / discount
    logs = [
        log_stirling(customers, t, discount) + t * log(discount) + lgamma(start + t) - lgamma(start)
        for t in range(1, 500 * stride, stride)
    ]
    rising = lgamma(concentration + customers) - lgamma(concentration)
    assert stride * np.exp(np.array(logs) - rising).sum() == pytest.approx(1, abs=1e-5)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.floats(0, 13), st.floats(0, 13))
def test_numbers_and_seating_weights_match_a_closed_form_up_to_900_000(log_extra, log_tables):
    t = int(np.exp(log_tables))
    n = t + int(np.exp(log_extra)) - 1
    assert log_stirling(n, t, 0.5) == pytest.approx(at_one_half(n, t), abs=1e-6)

    restaurants = empty_restaurants(1, 1, 1.0, most_customers=n)
    restaurants.customers[:], restaurants.tables[:] = n, t
    set_discount(restaurants, 0.5)
    joining = np.exp(at_one_half(n + 1, t) - at_one_half(n, t)) * (n + 1 - t) / (n + 1)
    opening = np.exp(at_one_half(n + 1, t + 1) - at_one_half(n, t)) * (t + 1) / (n + 1)
    assert restaurants.joining == pytest.approx(joining, rel=3e-4)
    assert restaurants.opening == pytest.approx(opening, rel=3e-4)
