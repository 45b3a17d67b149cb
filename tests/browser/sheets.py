def open_tab(page, name):
    """One of a sheet's tabs."""
    page.get_by_role("tab", name=name).click()
    return page
