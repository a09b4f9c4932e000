var a=({rating:t,provisional:r})=>`${t}${r?"?":""}`,i=t=>`${t>0?"+":t<0?"−":"±"}${Math.abs(t)}`;export{a,i as b};
