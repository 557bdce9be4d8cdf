import pytest

from tests.support.annotating import Project


@pytest.fixture
def project(tiny_workspace):
    return Project(tiny_workspace)


@pytest.fixture
def team(project):
    return project.add_people()


@pytest.fixture
def each_team(each_tiny_workspace):
    return Project(each_tiny_workspace).add_people()
