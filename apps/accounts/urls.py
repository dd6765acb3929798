from django.urls import path

from apps.accounts import views

urlpatterns = [
    path("guests", views.GuestsView.as_view()),
]
