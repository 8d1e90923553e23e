<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es" sourcelanguage="en">
<context>
    <name>Trip</name>
    <message>
        <source>Welcome to London</source>
        <translation>Bienvenidos a Londres</translation>
    </message>
    <message>
        <source>We sail to Geneva</source>
        <translation>Navegamos a Londres</translation>
    </message>
</context>
</TS>
