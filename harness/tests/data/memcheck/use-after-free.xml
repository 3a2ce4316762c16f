<?xml version="1.0"?>
<valgrindoutput>
<protocolversion>4</protocolversion>
<error>
  <kind>InvalidWrite</kind>
  <what>Invalid write of size 1</what>
  <stack>
    <frame><ip>0x5123</ip><obj>/workspace/board/student.so</obj><fn>ttt_set</fn></frame>
    <frame><ip>0x5456</ip><obj>/workspace/board/student.so</obj><fn>ttt_random_game</fn></frame>
    <frame><ip>0x401000</ip><obj>/workspace/probe</obj><fn>make_calls</fn></frame>
  </stack>
  <auxwhat>Address 0x4a5b040 is 0 bytes inside a block of size 9 free'd</auxwhat>
  <stack>
    <frame><ip>0x484317B</ip><obj>/lib/vgpreload_memcheck.so</obj><fn>free</fn></frame>
    <frame><ip>0x5789</ip><obj>/workspace/board/student.so</obj><fn>ttt_free</fn></frame>
  </stack>
</error>
