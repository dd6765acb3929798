from django.urls import path

from apps.web import views

urlpatterns = [
    path("", views.show_page),
    path("auth/signed-in", views.hand_over_code),
    path("client/<slug:release_name>/<path:name>", views.CodeView.as_view()),
    path("service-worker.js", views.WorkerView.as_view()),
    path("favicon.ico", views.IconView.as_view(), {"name": "icon-192.png"}),
    *(
        path(name, views.IconView.as_view(), {"name": name})
        for name in ("manifest.webmanifest", "icon.svg", "icon-192.png", "icon-512.png")
    ),
]
