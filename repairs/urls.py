from django.urls import path

from campaign.views.actions import Actions, action_paths
from repairs.forms import damage, designs, jobs, parts, roster, time
from repairs.views import spreadsheets
from repairs.views.design_editor import editor
from repairs.views.time import advance_preview, sessions
from repairs.views.workshop import job, workshop

ACTIONS: Actions = {
    "vehicles/<int:pk>/edit/": roster.EditVehicle,
    "vehicles/<int:pk>/fate/": roster.SetFate,
    "vehicles/<int:pk>/remove/": roster.RemoveVehicle,
    "vehicles/<int:pk>/losses/": damage.AddLosses,
    "vehicles/<int:pk>/strip/": damage.Strip,
    "vehicles/<int:pk>/design/": designs.MoveVehicle,
    "designs/from-library/": designs.CopyFromLibrary,
    "designs/<int:pk>/from-library/": designs.UpdateFromLibrary,
    "designs/<int:pk>/copy/": designs.CopyDesign,
    "designs/<int:pk>/remove/": designs.RemoveDesign,
    "people/<int:pk>/edit/": roster.EditPerson,
    "people/<int:pk>/remove/": roster.RemovePerson,
    "losses/<int:pk>/clear/": damage.ClearLoss,
    "losses/<int:pk>/verdict/": damage.GiveVerdict,
    "losses/<int:pk>/rig/": damage.JuryRig,
    "jobs/<int:pk>/hold/": jobs.HoldJob,
    "jobs/<int:pk>/move/": jobs.MoveJob,
    "jobs/<int:pk>/pin/": jobs.PinJob,
    "jobs/<int:pk>/cancel/": jobs.CancelJob,
    "jobs/<int:pk>/reopen/": jobs.ReopenJob,
    "jobs/<int:pk>/level/": jobs.SetLevel,
    "jobs/<int:pk>/finish/": jobs.FinishJob,
    "jobs/<int:pk>/hours/": jobs.PutInHours,
    "jobs/<int:pk>/roll/": jobs.MakeRoll,
    "jobs/<int:pk>/donor/": jobs.TakeFromDonor,
    "stock/set/": parts.SetStock,
    "orders/new/": parts.PlaceOrder,
    "orders/<int:pk>/cancel/": parts.CancelOrder,
    "sides/<int:pk>/order-missing/": parts.OrderMissing,
    "advance/": time.Advance,
    "clock/start/": time.StartClock,
    "clock/resume/": time.ResumeClock,
    "clock/stop/": time.StopClock,
    "sessions/new/": time.OpenSession,
    "sessions/<int:pk>/close/": time.CloseSession,
    "sessions/<int:pk>/edit/": time.EditSession,
}

urlpatterns = [
    path("workshop/", workshop, name="workshop"),
    path("jobs/<int:pk>/", job, name="job"),
    path("advance/preview/", advance_preview, name="advance_preview"),
    path("sessions/", sessions, name="sessions"),
    path("spreadsheets/", spreadsheets.page, name="spreadsheets"),
    path("spreadsheets/<slug:kind>.<slug:extension>", spreadsheets.download),
    path("designs/new/", editor, name="new_design"),
    path("designs/<int:pk>/", editor, name="design"),
    *action_paths(ACTIONS),
]
