var u=(r,n)=>[...r.keys()].sort((e,o)=>(n?.[e]??0)-(n?.[o]??0));export{u as a};
