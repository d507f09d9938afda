<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wordweft-project">
    <comment>Wordweft project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="wordweft"/>
    <glob pattern="*.weft"/>
  </mime-type>
</mime-info>
