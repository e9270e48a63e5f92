@echo off
rem Runs a program on several ranks.
setlocal
call "%~dp0jmpi-env.cmd" || exit /b
"%JMPI_JAVA%" -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED -cp "%JMPI_HOME%\lib\tools\jmpi-launcher.jar" jmpi.launcher.Jmpirun %*
exit /b
