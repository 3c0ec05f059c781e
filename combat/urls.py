from django.urls import path

from campaign.views.actions import Actions, action_paths
from combat.forms import battles, hits, states, weapons
from combat.views.battles import battle, battle_list
from combat.views.designs import designs
from combat.views.odds import odds
from combat.views.tables import tables

ACTIONS: Actions = {
    "vehicles/<int:pk>/hits/": hits.RecordHit,
    "vehicles/<int:pk>/hits/again/": hits.RepeatShot,
    "vehicles/<int:pk>/out/": states.EveryoneOut,
    "vehicles/<int:pk>/in/": states.BackIn,
    "vehicles/<int:pk>/activate/": states.Activate,
    "vehicles/<int:pk>/state/": states.SetState,
    "questions/<int:pk>/answer/": states.Answer,
    "log/<int:pk>/put-right/": hits.PutRight,
    "weapons/new/": hits.SaveWeapon,
    "weapons/<int:pk>/remove/": hits.RemoveWeapon,
    "weapons/from-library/": weapons.CopyWeapons,
    "battles/new/": battles.StartBattle,
    "battles/<int:pk>/join/": battles.JoinBattle,
    "battles/<int:pk>/edit/": battles.RenameBattle,
    "battles/<int:pk>/end/": battles.EndBattle,
}

urlpatterns = [
    path("battles/", battle_list, name="battles"),
    path("battles/<int:pk>/", battle, name="battle"),
    path("designs/", designs, name="designs"),
    path("tables/", tables, name="tables"),
    *action_paths(ACTIONS),
    path("vehicles/<int:pk>/odds/", odds, name="odds"),
]
