"""Puts the parts of series into the tournaments service."""

from fairtable_proto.v1.series_pb2_grpc import add_SeriesServiceServicer_to_server
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_tournaments.event_page.pages import EventPages
from fairtable_tournaments.series.copier import Copier
from fairtable_tournaments.series.regulars import Regulars
from fairtable_tournaments.series.repository import SeriesRepository
from fairtable_tournaments.series.schedule_commands import ScheduleCommands
from fairtable_tournaments.series.scheduler import SeriesScheduler
from fairtable_tournaments.series.season_commands import SeasonCommands
from fairtable_tournaments.series.table import Renamings


class SeriesRpc(ScheduleCommands, SeasonCommands):
    pass


def wire_series(
    service: Service[ServiceSettings], repository: SeriesRepository, pages: EventPages, renamings: Renamings
) -> Regulars:
    regulars, copier = Regulars(repository), Copier(repository, pages, service.channel("accounts"))
    scheduler = SeriesScheduler(repository, copier)
    service.add_task(scheduler.run)
    service.add_servicer(
        add_SeriesServiceServicer_to_server, SeriesRpc(repository, regulars, copier, scheduler, renamings)
    )
    return regulars
