from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.api import ApiView
from apps.accounts.guests import create_guest
from apps.accounts.identity import Identity
from apps.core.api import find_network
from apps.core.inputs import Nothing
from apps.core.schema import describe


class SignedIn(BaseModel):
    token: str
    player: Identity


class GuestsView(ApiView):
    open_methods = ("POST",)

    @describe("createGuest", SignedIn, status=201)
    def post(self, request: Request) -> Response:
        """Become a guest. Keep the token: it is the only way back to the guest's games."""
        self.read_body(Nothing)
        token, player = create_guest(find_network(request), self.idempotency_key)
        return Response(SignedIn(token=token, player=player.identity), status=201)
