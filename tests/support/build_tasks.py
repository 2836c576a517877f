"""Work for a crew, which a worker can import."""

from kibitz import builds


def whether_compiled(first, end):
    """For each number. Past 3,000, it fails in a build."""
    try:
        builds.doubt()
    except builds.DoubtfulBuild:
        if end > 3000:
            raise
        return [(number, True) for number in range(first, end)]
    return [(number, False) for number in range(first, end)]
