import logging
from typing import Any

from celery.beat import Scheduler
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

SWEEP_EVERY = 1  # seconds
RETRY_AFTER = 5


class Metronome(Scheduler):
    """Beat's scheduler: a sweep each second, whenever the queue is empty.

    Celery's own reads the wall clock, so it falls silent for as long as that is set back. It also
    keeps adding to a queue that no worker drains, since only a worker discards an expired task.
    """

    def tick(self, *args: Any, **kwargs: Any) -> float:
        broker: Any = self.app.connection_for_write()
        with broker:
            try:
                channel = broker.ensure_connection(max_retries=0).default_channel
                if not channel.queue_declare(self.app.conf.task_default_queue).message_count:
                    self.app.send_task("motorpool.tasks.sweep", connection=broker, retry=False)
            except (OperationalError, *broker.connection_errors, *broker.channel_errors) as error:
                logger.warning("Cannot queue a sweep, so time stands still: %s", error)
                return RETRY_AFTER
        return SWEEP_EVERY
