def results(person, q, **more):
    response = person.get("search/", q=q, **more)
    assert response.status_code == 200, response.json()
    return response.json()["results"]


def titles(person, q, **more):
    return [each["title"] for each in results(person, q, **more)]


def excerpts(person, q, **more):
    return [each["excerpt"] for each in results(person, q, **more)]


def make(person, route, **values):
    response = person.api.post(f"{person.group.api}{route}/", values)
    assert response.status_code == 201, response.json()
    return response.json()["id"]
