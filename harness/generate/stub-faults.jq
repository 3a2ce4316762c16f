# Reads the result of grading the stubs, and prints a line for each that is unfit to hand out.
.assignments[]
| (.functions[]
   | "\($folder): the stub of \(.name)" as $stub
   | if .score > 0 or .verdict == "pass" then
       "\($stub) gives the right answer on every case. One of these is likely:
  - Some of its solution stands outside the markers, or after stub:.
  - It has too few cases. Add one that the stub fails.
  - Its driver has no answer, so it passes when the other stubs do nothing. Return something that shows that they worked."
     elif .verdict | IN("compile_error", "missing", "signature") then
       "\($stub) cannot be run.\n\(.message)"
     else
       empty
     end),
  (.deductions[]
   | "\($folder): \(.function // .name) is given, but fails in the stubs. Whatever it uses must stand outside the markers.\n\(.message)")
