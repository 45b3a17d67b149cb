class Writer:
    """A member, with the notebook's API to hand."""

    def __init__(self, person):
        self.person, self.root = person, f"{person.group.api}notebook/"

    def __getattr__(self, name):
        return getattr(self.person, name)

    def send(self, **values):
        return self.api.post(self.root, values)

    def write(self, title, text="", **values):
        response = self.send(title=title, text=text, **values)
        assert response.status_code == 201, response.json()
        return response.json()["id"]

    def change(self, page, /, **values):
        return self.api.patch(f"{self.root}{page}/", values)

    def edit(self, page, /, **values):
        response = self.change(page, **values)
        assert response.status_code == 200, response.json()
        return response.json()

    def open(self, page, route=""):
        return self.api.get(f"{self.root}{page}/{route}")

    def __getitem__(self, page):
        response = self.open(page)
        assert response.status_code == 200, response.json()
        return response.json()

    def titles(self):
        return [each["title"] for each in self.api.get(self.root).json()["results"]]

    def texts(self, page):
        """Of every version, oldest first."""
        numbers = (each["version"] for each in self.open(page, "versions/").json()["results"])
        return [self.open(page, f"versions/{each}/").json()["text"] for each in numbers]

    def undo_last(self):
        return self.do("undo", entry=self.log()[-1]["seq"])
