from api.accounts import hosting, own, team

urlpatterns = [*own.urlpatterns, *hosting.urlpatterns, *team.urlpatterns]
