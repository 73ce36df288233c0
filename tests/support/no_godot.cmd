@echo off
rem Does on Windows what no_godot.sh does.
if "%~1"=="--version" (echo 4.6.stand-in& exit /b 0)
echo This test runs Godot, so it needs the fixture daisy_godot. Add it to the test's arguments.
exit /b 1
