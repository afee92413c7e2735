"""The `page` suite: records in the form that the PAGER paper describes."""
