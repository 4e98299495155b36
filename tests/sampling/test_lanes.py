import numpy as np
from numba import njit

from reportgen.sampling.lanes import LANES, lane_array, random_streams, store, uniform


def test_uniform_follows_the_published_pcg32_sequence():
    # The reference implementation's demonstration, seeded with state 42 and stream 54.
    published = np.array([0xA15C02B7, 0x7B47F409, 0xBA1D3330, 0x83D2F293])
    streams, increment = random_streams(np.random.SeedSequence(1)), 54 * 2 + 1
    streams[:, 5] = ((increment + 42) * 6364136223846793005 + increment) % 2**64, increment

    @njit
    def fill(streams, draws):
        for row in range(len(draws)):
            store(draws, row, uniform(streams))

    draws = lane_array(20_000)
    fill(streams, draws)
    assert (draws[:4, 5] * 2**24 == (published >> 8) + 1).all()
    assert 0 < draws.min() < draws.max() <= 1
    assert np.abs(np.corrcoef(draws.T) - np.eye(LANES)).max() < 0.03


def test_rows_start_on_cache_lines():
    assert all(lane_array(size, 3).ctypes.data % 64 == 0 for size in range(1, 9))
