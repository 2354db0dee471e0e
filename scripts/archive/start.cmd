@echo off
title Photofinish
rem Opened from inside the zip, this file is copied out alone.
if not exist "%~dp0photofinish-server.exe" (
  echo Extract the whole archive first: right-click it, and choose Extract All.
  pause
  exit /b 1
)
rem The pause keeps an error on the screen.
"%~dp0photofinish-server.exe" --open %* || pause
