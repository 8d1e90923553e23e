<?xml version="1.0" encoding="utf-8"?>
<resources>
    <string name="welcome">Welcome to London</string>
    <string name="trip">We sail to Geneva</string>
</resources>
