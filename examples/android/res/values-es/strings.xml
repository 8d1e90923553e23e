<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="welcome">Bienvenidos a Londres</string>
    <string name="trip">Navegamos a Londres</string>
</resources>
