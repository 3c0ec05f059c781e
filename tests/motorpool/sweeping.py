from motorpool import tasks


def sweep():
    """What a sweep queues, run on the spot."""
    for due, task in tasks.DUE:
        for row_id in due():
            task(row_id)
