from django.urls import path

from hitfire.web.accounts import entering, hosting, own, team

urlpatterns = [
    path("login/", entering.log_in, name="login"),
    path("logout/", entering.log_out, name="logout"),
    path("signup/", entering.sign_up, name="signup"),
    path("welcome/<key>/", entering.welcome, name="welcome"),
    path("reset/", entering.recover, name="recover"),
    path("reset/<username>/<key>/", entering.reset),
    path("account/", own.account, name="account"),
    path("account/password/", own.change_password, name="change-password"),
    path("account/tokens/<int:number>/revoke/", own.revoke_token, name="revoke-token"),
    path("accounts/", hosting.accounts, name="accounts"),
    path("accounts/<username>/level/", hosting.appoint, name="appoint"),
    path("accounts/<username>/reset/", hosting.reset_link, name="reset-link"),
    path("tournaments/<tournament_id>/team/", team.team, name="team"),
    path("tournaments/<tournament_id>/team/<int:number>/remove/", team.remove, name="remove-role"),
    path(
        "tournaments/<tournament_id>/invitations/<int:number>/revoke/",
        team.revoke,
        name="revoke-invitation",
    ),
    path("invite/<key>/", team.invitation),
]
