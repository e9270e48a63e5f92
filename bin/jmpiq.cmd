@echo off
rem Simulates a queue; its other commands need a Unix.
setlocal
call "%~dp0jmpi-env.cmd" || exit /b
"%JMPI_JAVA%" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED "-Djmpi.home=%JMPI_HOME%" -cp "%JMPI_HOME%\lib\tools\*;%JMPI_HOME%\lib\*" jmpi.queue.Jmpiq %*
exit /b
