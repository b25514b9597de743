@echo off
rem Double-click to play and study in the browser. Closing this window ends jiuqi.
title jiuqi
"%~dp0jiuqi.exe" serve --open %*
if errorlevel 1 pause
