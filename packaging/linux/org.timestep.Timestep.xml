<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-timestep">
    <comment>Timestep experiment</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.timestep.Timestep"/>
    <glob pattern="*.timestep"/>
  </mime-type>
</mime-info>
