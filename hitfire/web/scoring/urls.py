from django.urls import path

from hitfire.web.scoring import audit, incidents, tables

urlpatterns = [
    path("matches/<match_id>/score/", tables.score),
    path("tournaments/<tournament_id>/scores/", tables.scores),
    path("tournaments/<tournament_id>/scores/codes/", tables.codes),
    path("tournaments/<tournament_id>/scores/round/", tables.run_round),
    path("tournaments/<tournament_id>/incidents/", incidents.incidents),
    path("tournaments/<tournament_id>/audit/", audit.audit),
]
