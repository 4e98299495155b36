// Counting people rather than rows, as reportgen/records/headcount.py does.

/** However many of `responses` someone wrote, they count once. */
export const countPeople = (responses) => new Set(responses.map(({ person }) => person)).size;
