<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-woundbox-sheet">
    <comment>Woundbox character sheet</comment>
    <sub-class-of type="application/json"/>
    <icon name="$app_id"/>
    <glob pattern="*.wbsheet"/>
  </mime-type>
  <mime-type type="application/x-woundbox-table">
    <comment>Woundbox table</comment>
    <sub-class-of type="application/json"/>
    <icon name="$app_id"/>
    <glob pattern="*.wbtable"/>
  </mime-type>
  <mime-type type="application/x-woundbox-rules">
    <comment>Woundbox rules</comment>
    <sub-class-of type="text/plain"/>
    <icon name="$app_id"/>
    <glob pattern="*.wbrules"/>
  </mime-type>
</mime-info>
