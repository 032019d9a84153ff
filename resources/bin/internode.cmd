@echo off
rem The command line of a package, under its own Node.
"%~dp0..\node.exe" "%~dp0..\app\out\main\cli.js" %*
