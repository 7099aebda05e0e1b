# For `pretix shell`: the organiser and the API token, which the REST API cannot make.
from pretix.base.models import Organizer

organiser = Organizer.objects.create(name="Bench", slug="bench")
team = organiser.teams.create(
    name="Bench", all_events=True, all_event_permissions=True, all_organizer_permissions=True
)
team.tokens.create(name="Bench")
