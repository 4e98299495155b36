"""What the headings and answers of a form mean. The way in is `form_model.FormModel`."""
